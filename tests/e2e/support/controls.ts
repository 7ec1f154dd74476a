/**
 * What is wrong with the controls in an element: any that cannot be scrolled into the window, or that something else
 * covers or cuts off. It runs in the page.
 */
function faultsIn(root) {
  const nameOf = (element) =>
    element.getAttribute('aria-label') ?? (element.textContent.trim().slice(0, 30) || element.outerHTML.slice(0, 60));
  const controls = [
    ...root.querySelectorAll('button, a, input, select, textarea, summary, [role=menuitem], [role=option]'),
  ].filter(
    (control) =>
      control.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !control.matches('.skip'),
  );
  const scrolls = (element, axis) => /auto|scroll/.test(getComputedStyle(element)[axis]);
  const faults = controls.length > 0 ? [] : ['there are no controls'];

  for (const control of controls) {
    // Only what a finger can scroll is scrolled, which scrollIntoView would not keep to.
    const moved = [];
    for (let holder = control.parentElement; holder; holder = holder.parentElement) {
      const [inner, outer] = [control.getBoundingClientRect(), holder.getBoundingClientRect()];
      moved.push([holder, holder.scrollLeft, holder.scrollTop]);
      if (holder.matches('.is-parts, .results-scroll')) holder.scrollLeft += inner.x - outer.x - 4;
      if (scrolls(holder, 'overflowY')) holder.scrollTop += inner.y + inner.height / 2 - outer.y - outer.height / 2;
    }
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    const middle = top + height / 2;
    const isTall = height > 100;
    const points = [
      [left + 4, middle],
      [right - 4, middle],
      ...(isTall ? [] : [top + 4, bottom - 4].map((y) => [left + width / 2, y])),
    ];
    const others = points
      .map(([x, y]) => document.elementFromPoint(x, y))
      .filter((hit) => !control.contains(hit) && !hit?.matches('.splitter'));
    if (left < 0 || right > innerWidth || others.includes(null)) faults.push(`${nameOf(control)} is off the screen`);
    else if (others[0]) faults.push(`${nameOf(control)} is under ${nameOf(others[0])}`);
    else if (Math.min(width, height) < 12) faults.push(`${nameOf(control)} is squashed`);
    for (const [holder, x, y] of moved) holder.scrollTo(x, y);
  }
  const { left, right, top, bottom } = root.getBoundingClientRect();
  if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
    faults.push(`${nameOf(root)} leaves the window`);
  return faults;
}

export const controlFaults = (locator) => locator.evaluate(faultsIn);
