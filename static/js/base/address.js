"use strict";

// The host picks another of this computer's addresses for invitations, which the server draws.
document.addEventListener("change", ({ target }) => {
  if (target.id !== "address") return;
  document.cookie = `truco_address=${target.value}; path=/; samesite=lax`;
  location.reload();
});
