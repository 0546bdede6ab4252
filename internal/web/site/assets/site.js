// Every page works without this script. It adds live figures and copying.
"use strict";

// In a frame that gets no cookie, the link has opened this page and would open no other. It still works in a tab.
if (top !== self && new URLSearchParams(location.search).has("link") && document.querySelector("[name=csrf]")) {
  const notice = document.getElementById("no-cookies");
  const link = location.href;
  fetch(location.pathname, { method: "HEAD" }).then(
    ({ status }) => {
      if (status !== 401) return;
      notice.querySelector("a").href = link;
      notice.hidden = false;
    },
    () => {},
  );
}

// A link's token and a flash message leave the address bar, and reloading a
// page that showed a secret does not post its form again.
{
  const address = new URL(document.querySelector("[data-address]")?.dataset.address ?? location.href, location.href);
  for (const name of ["link", "done", "code", "error", "ms"]) address.searchParams.delete(name);
  if (address.href !== location.href || document.querySelector("[data-address]")) history.replaceState(null, "", address);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // That clipboard needs HTTPS, and in a frame the permission of the page around it.
      getSelection().selectAllChildren(source);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    }
  });
}

// A double click must not rotate a secret or resend an event twice.
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 45000);
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

// A browser cannot point at a field that is folded away, and would refuse the form in silence.
addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);

// swap replaces a region, keeping what the reader opened, focused or selected.
function swap(region, fresh) {
  const selection = getSelection();
  if (!selection.isCollapsed && region.contains(selection.anchorNode)) return;
  if (region.querySelector("form[aria-busy]")) return;
  for (const next of fresh.querySelectorAll("details")) {
    const before = next.id ? document.getElementById(next.id) : region.querySelector("details:not([id])");
    if (before) next.open = before.open;
  }
  if (region.innerHTML === fresh.innerHTML) return;

  // Focus returns only to the same control, never to one that took its place.
  const name = (control) => [control.tagName, control.href ?? control.form?.action, control.textContent].join();
  const focused = region.contains(document.activeElement) && name(document.activeElement);
  region.replaceChildren(...fresh.childNodes);
  [...region.querySelectorAll("a, button, summary, pre")].find((control) => name(control) === focused)?.focus({ preventScroll: true });
}

function goLive(link) {
  const stale = document.getElementById("stale");
  const toggle = Object.assign(document.createElement("button"), { id: "live", className: "plain", title: "Turn the updates of this page off or on" });
  let on = true;
  let updated = new Date();
  const label = () => {
    toggle.textContent = !on ? "Updates off" : stale.hidden ? "Live" : "Not updating";
    toggle.dataset.state = on && stale.hidden ? "on" : "off";
  };
  toggle.addEventListener("click", () => {
    on = !on;
    label();
  });
  link.replaceWith(toggle);
  label();
  setTimeout(() => document.querySelector(".flash.busy")?.remove(), 6000);

  async function refresh() {
    let failure = "the server does not answer";
    try {
      const response = await fetch(link.href, { signal: AbortSignal.timeout(20000) });
      if (response.ok) {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        for (const region of document.querySelectorAll("[data-live]")) {
          const fresh = page.getElementById(region.id);
          if (fresh) swap(region, fresh);
        }
        [failure, updated] = ["", new Date()];
      } else {
        failure = { 401: "your session has ended", 503: "the database does not answer" }[response.status] ?? `the server answers ${response.status}`;
      }
    } catch {
      // The default wording covers it.
    }
    const warning = failure && `This page is as it was at ${updated.toISOString().slice(11, 19)} UTC: ${failure}.`;
    if (stale.textContent !== warning) stale.textContent = warning;
    stale.hidden = !failure;
    label();
  }

  // A slow server is asked less often.
  async function tick() {
    const began = performance.now();
    if (on && !document.hidden) await refresh();
    setTimeout(tick, Math.min(2000 + 2 * (performance.now() - began), 10000));
  }
  setTimeout(tick, 1000);
}

const live = document.getElementById("live");
if (live) goLive(live);
