// The endpoint's form works without this script. It previews while the user types.
"use strict";

{
  const section = document.getElementById("bodies");
  const form = section.closest("form");
  const pane = document.getElementById("preview");
  let timer, request;

  async function preview() {
    request?.abort();
    const { signal } = (request = new AbortController());
    const body = new URLSearchParams(new FormData(form));
    for (const name of ["headers", "secret", "client_secret", "password", "client_key"]) body.delete(name);
    body.set("preview", "now");
    try {
      const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const wasOpen = pane.querySelector("#sample-event")?.open;
      pane.replaceChildren(...page.getElementById("preview").childNodes);
      pane.querySelector("#sample-event")?.toggleAttribute("open", Boolean(wasOpen));
      // The refusal of the last save was about an expression that the preview now speaks for.
      if (section.querySelector("[aria-describedby=form-error]")) document.getElementById("form-error").hidden = true;
      for (const input of section.querySelectorAll("textarea")) input.ariaInvalid = page.querySelector(`[name=${input.name}]`).ariaInvalid;
    } catch {
      if (!signal.aborted) pane.textContent = "The preview could not be made. Press Preview to try again.";
    }
  }

  form.addEventListener("input", (event) => {
    if (!section.open || !(section.contains(event.target) || ["type", "patterns", "batch"].includes(event.target.name))) return;
    clearTimeout(timer);
    timer = setTimeout(preview, 400);
  });
  section.addEventListener("toggle", () => section.open && !pane.textContent.trim() && preview());
  section.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=preview]");
    if (!button) return;
    event.preventDefault();
    if (button.dataset.setting) form.elements[button.dataset.setting].value = button.dataset.source;
    preview();
  });
}
