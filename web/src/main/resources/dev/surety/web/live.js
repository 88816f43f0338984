// @ts-check
// Keeps a live page current, and adds a button to each command. Every page works without it.
"use strict";

/** @param {ParentNode} root */
function addCopyButtons(root) {
  for (const command of root.querySelectorAll(".command")) {
    const text = command.textContent ?? "";
    const button = document.createElement("button");
    button.textContent = "Copy";
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    });
    command.append(button);
  }
}

/** Logs open at their end. @param {Element} log */
function follow(log) {
  log.scrollTop = log.scrollHeight;
}

/** Swaps the content, and keeps the reader's focus and place in each log.
 * @param {Element} region
 * @param {Element} fresh */
function replace(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const readBack = [...region.querySelectorAll(".log")].filter(
    (log) => log.scrollTop + log.clientHeight < log.scrollHeight - 8,
  );
  const places = new Map(readBack.map((log) => [log.id, log.scrollTop]));
  region.replaceChildren(...fresh.childNodes);
  addCopyButtons(region);
  for (const log of region.querySelectorAll(".log")) {
    log.scrollTop = places.get(log.id) ?? log.scrollHeight;
  }
  /** @type {(element: Element) => string} */
  const name = (element) =>
    element.id ||
    (element.matches("button") ? element.previousSibling?.textContent ?? "" : element.outerHTML);
  /** @type {NodeListOf<HTMLElement>} */
  const stops = region.querySelectorAll("a, button, [tabindex]");
  [...stops].find((stop) => focused && name(stop) === name(focused))?.focus({ preventScroll: true });
}

/** @param {Element} region
 * @param {Element} signal */
async function keepCurrent(region, signal) {
  let shown = region.innerHTML;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1500));
    if (document.hidden || !getSelection()?.isCollapsed) {
      continue;
    }
    const page = await fetch(location.href, { signal: AbortSignal.timeout(30000) })
      .then((response) => response.text())
      .catch(() => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
    const state = fresh ? "Live" : "Not updating: reload to see why";
    if (signal.textContent !== state) {
      signal.textContent = state;
    }
    if (fresh && fresh.innerHTML !== shown) {
      shown = fresh.innerHTML;
      replace(region, fresh);
    }
  }
}

const region = document.getElementById("live");
const signal = document.getElementById("signal");
if (region && signal) {
  signal.textContent = "Live";
  keepCurrent(region, signal);
}
addCopyButtons(document);
document.querySelectorAll(".log").forEach(follow);
