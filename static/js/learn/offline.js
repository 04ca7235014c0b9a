"use strict";

// When the server, or a proxy in front of it, fails, the page stays as it was and says so.
{
  const unreachable = document.getElementById("unreachable");
  let lastVira = document.querySelector("[name=vira]:checked");
  htmx.config.noSwap.push("4xx", "5xx");
  htmx.config.defaultTimeout = 8000;

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    const picked = document.querySelector("[name=vira]:checked");
    // A request for one vira gives way to the request for the next.
    if (picked && picked !== ctx.sourceEvent.target) return;
    unreachable.hidden = Boolean(ctx.response?.raw.ok);
    if (unreachable.hidden) lastVira = picked;
    else if (lastVira) lastVira.checked = true;
  });
}
