const CONTROLS = 'button, a, summary, label:has(input)';

function isOnControl({ target }: Event): boolean {
  return target instanceof Element && target.closest(CONTROLS) !== null;
}

/** Drops the second click of a double click, and the repeats of a held Enter. Either may land on a new control. */
export function ignoreRepeatedPresses(): void {
  function drop(event: Event): void {
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', (event) => event.detail > 1 && isOnControl(event) && drop(event), true);
  addEventListener(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && isOnControl(event) && drop(event),
    true,
  );
}
