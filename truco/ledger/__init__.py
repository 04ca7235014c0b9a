"""Facts that browsers keep and merge: who is who, and how matches ended. No Django here."""
