const REGIONS = 'li, section, .page, main';
/** Never a button, which the next Enter would press unread. */
const LANDINGS = 'output, h1, h2, li > * strong';

function listAncestors(element: Element): Element[] {
  return element.parentElement ? [element.parentElement, ...listAncestors(element.parentElement)] : [];
}

/**
 * An action often removes the control that began it, and the browser then sends the keyboard back to the top of the
 * window. This moves the focus to the status or heading of the nearest region that is still there.
 */
export function keepFocusNearby(): void {
  let last: { element: Element; regions: Element[] } | undefined;
  addEventListener('focusin', ({ target }) => {
    if (!(target instanceof Element) || target.closest('dialog')) return;
    last = { element: target, regions: listAncestors(target).filter((ancestor) => ancestor.matches(REGIONS)) };
  });
  function findLanding(): HTMLElement | null | undefined {
    const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
    if (dialog) return dialog.querySelector('h2');
    if (!last || last.element.isConnected) return undefined;
    const region = last.regions.find(({ isConnected }) => isConnected) ?? document.querySelector('main');
    return region?.querySelector<HTMLElement>(LANDINGS);
  }
  new MutationObserver(() => {
    const landing = document.activeElement === document.body && findLanding();
    if (!landing) return;
    landing.tabIndex = -1;
    landing.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
