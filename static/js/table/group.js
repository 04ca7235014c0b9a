"use strict";

// A group's table fetches the script that stays in touch with the group. No other table does.
{
  let group = new URLSearchParams(location.search).get("group");

  document.addEventListener("push", ({ detail: { table, refused } }) => {
    // The server has restarted, and this browser has no copy of the table. The group sets it again.
    if (group && refused === "waiting") {
      Store.remove("followed");
      location.replace(`/g/${encodeURIComponent(group)}/${document.referrer.endsWith("/tv/") ? "tv/" : ""}`);
    }
    if (!table?.group || document.getElementById("group-script")) return;
    ({ group } = table);
    const script = Object.assign(document.createElement("script"), { id: "group-script", onerror: () => script.remove() });
    Object.assign(script.dataset, { group, table: table.id });
    script.src = document.getElementById("moving-on").dataset.script;
    document.head.append(script);
  });
}
