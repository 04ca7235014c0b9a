"use strict";

// A button with `data-confirm="QUESTION"` asks first, in the dialog of confirm.html.
// `data-confirm-yes` labels the answer that goes ahead, if not the button's own text. The question
// is withdrawn if the button goes, changes or is dimmed while it is open.
{
  const $ = (id) => document.getElementById(id);
  let asked, question, confirmed;

  const isLive = (button) => button?.isConnected && button.getAttribute("aria-disabled") !== "true";
  const stands = () => isLive(asked) && asked.dataset.confirm === question;
  const watcher = new MutationObserver(() => stands() || withdraw());

  function withdraw() {
    watcher.disconnect();
    $("confirm").close();
  }

  function ask(button) {
    [asked, question] = [button, button.dataset.confirm];
    $("confirm-question").textContent = question;
    $("confirm-yes").textContent = button.dataset.confirmYes ?? button.textContent;
    $("confirm").showModal();
    $("confirm-no").focus();
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-confirm], #confirm-yes");
    if (button?.id === "confirm-yes") {
      withdraw();
      confirmed = true;
      if (stands()) asked.click();
      confirmed = false;
    } else if (isLive(button) && !confirmed) {
      event.preventDefault();
      event.stopImmediatePropagation();
      ask(button);
    }
  }, true);
}
