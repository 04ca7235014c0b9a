"use strict";

// Chromium 85 lacks this.
Element.prototype.replaceChildren ??= function (...nodes) {
  this.textContent = "";
  this.append(...nodes);
};

// Safari before 15.4 lacks the rest: which button sent a form, and dialogs.
if (!("submitter" in (window.SubmitEvent?.prototype ?? {}))) {
  let clicked;
  addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);
  addEventListener("submit", (event) => (event.submitter = clicked?.form === event.target ? clicked : null), true);
}

if (!window.HTMLDialogElement) {
  let opener;
  document.documentElement.classList.add("no-dialogs");
  Object.assign(HTMLUnknownElement.prototype, {
    showModal() {
      opener = document.activeElement;
      this.setAttribute("open", "");
      this.querySelector("[autofocus], button, a, input")?.focus();
    },
    close() {
      if (!this.hasAttribute("open")) return;
      this.removeAttribute("open");
      opener?.focus();
      this.dispatchEvent(new Event("close"));
    },
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector("dialog[open]")?.close());
  addEventListener("submit", (event) => {
    if (event.target.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    Object.assign(event.target.closest("dialog"), { returnValue: event.submitter?.value }).close();
  });
}
