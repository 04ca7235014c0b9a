"use strict";

// The invite link goes to the share sheet. Plain http has neither that nor the clipboard's
// interface, so there it is copied the old way, from a selection.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#invite");
  if (!link) return;
  event.preventDefault();
  if (navigator.share) return navigator.share({ url: link.href }).catch(() => {});
  const field = Object.assign(document.createElement("textarea"), { value: link.href, readOnly: true, className: "sr-only" });
  link.after(field);
  field.select();
  field.setSelectionRange(0, link.href.length);
  const copied = document.execCommand("copy");
  field.remove();
  link.focus();
  Controls.toast(copied ? link.dataset.copied : link.href);
});
