// A row of tabs that the arrow keys, Home and End move along.
export function setUpTabs(tabs: readonly HTMLElement[], panel: HTMLElement, onSelect: (index: number) => void): void {
  const select = (index: number): void => {
    tabs.forEach((tab, i) => {
      tab.ariaSelected = String(i === index);
      tab.tabIndex = i === index ? 0 : -1;
    });
    panel.setAttribute("aria-labelledby", tabs[index].id);
    onSelect(index);
  };
  tabs.forEach((tab, i) => {
    const moves: Record<string, number> = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 };
    tab.addEventListener("click", () => select(i));
    tab.addEventListener("keydown", (event) => {
      if (!(event.key in moves)) return;
      const next = (moves[event.key] + tabs.length) % tabs.length;
      event.preventDefault();
      tabs[next].focus();
      select(next);
    });
  });
  select(0);
}
