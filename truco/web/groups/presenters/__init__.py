"""Turn a group into markup."""
