import { useEffect } from "react";

const DIALOG = "[role=dialog]";
const ITEM = "tr, li, article, .card";
const REGION = `tr, li, article, form, section, [role=tabpanel], ${DIALOG}, main`;

interface Step {
  element: HTMLElement;
  /** Its place among the items beside it, or -1 if it is no item. */
  index: number;
}

function itemsIn(parent: HTMLElement | null): HTMLElement[] {
  return [...(parent?.querySelectorAll<HTMLElement>(`:scope > :is(${ITEM})`) ?? [])];
}

/** An element and its ancestors, noted early because a removed element forgets where it was. */
function trailOf(element: HTMLElement | null): Step[] {
  if (!element) return [];
  const { parentElement } = element;
  return [{ element, index: itemsIn(parentElement).indexOf(element) }, ...trailOf(parentElement)];
}

function isLost(trail: Step[]): boolean {
  const control = trail[0]?.element;
  if (!control || (control.isConnected && !control.matches(":disabled"))) return false;
  return document.activeElement === document.body || document.activeElement === control;
}

/** The row or card in the place of a removed one, or else what is left around the control. */
function heirOf(trail: Step[]): HTMLElement | null {
  const survivor = trail.find(({ element }) => element.isConnected)?.element;
  if (!survivor) return null;
  const index = trail.findLast(({ element }) => !element.isConnected)?.index ?? -1;
  const items = itemsIn(survivor);
  const item = items[Math.min(index, items.length - 1)];
  // A card has no name to announce, but its article has.
  return item?.querySelector<HTMLElement>(":scope > article") ?? item ?? survivor.closest(REGION);
}

function lendFocus(heir: HTMLElement): void {
  function takeBack(): void {
    // Leaving the window blurs it too.
    if (document.activeElement === heir) return;
    heir.removeAttribute("tabindex");
    heir.removeEventListener("blur", takeBack);
  }
  if (!heir.hasAttribute("tabindex")) {
    heir.tabIndex = -1;
    heir.addEventListener("blur", takeBack);
  }
  heir.focus({ preventScroll: true });
}

function keepFocus(): () => void {
  // Kept apart, because what a dialog does can remove the button that opened it.
  let inPage: Step[] = [];
  let inDialog: Step[] = [];
  let frame = 0;

  function note({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return;
    if (target.closest(DIALOG)) inDialog = trailOf(target);
    else inPage = trailOf(target);
  }
  function rescue(): void {
    const trail = document.querySelector(DIALOG) ? inDialog : inPage;
    const heir = isLost(trail) && heirOf(trail);
    if (heir) lendFocus(heir);
  }
  const observer = new MutationObserver(() => {
    // By the next frame, a component that moves the focus itself has done so.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(rescue);
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
  addEventListener("focusin", note);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    removeEventListener("focusin", note);
  };
}

/** When the focused control is removed or disabled, the focus stays near, and not on the body. */
export function useFocusKeeper(): void {
  useEffect(keepFocus, []);
}
