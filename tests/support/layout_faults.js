(mayScroll) => {
  const CONTROLS = "button, a.button, select, textarea, summary, input:not([type=hidden])";
  const SLACK = 1.5;
  const faults = [];
  const blame = (element, fault) => {
    const words = element.getAttribute("aria-label") ?? element.textContent.slice(0, 30);
    faults.push(`<${element.localName} class="${element.getAttribute("class")}"> "${words}" ${fault}`);
  };

  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  for (const element of document.querySelectorAll("html, body *")) {
    if (!element.checkVisibility() || element.closest(".unseen, .confetti, svg")) continue;
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const isRoot = element === document.documentElement;
    const isField = element.matches("input, select, textarea");

    if (element.matches(CONTROLS)) {
      const target = (element.closest("label") ?? element).getBoundingClientRect();
      if (Math.min(target.width, target.height) < 43.5) {
        blame(element, `is only ${Math.round(target.width)} by ${Math.round(target.height)} px`);
      }
    }
    if (isField || element.matches(".scroll") || style.textOverflow === "ellipsis") continue;
    const clips = isRoot || style.overflowX !== "visible" || element.matches("button.button");
    const extraWidth = element.scrollWidth - element.clientWidth;
    const extraHeight = element.scrollHeight - element.clientHeight;
    const scrolls = element.matches(".dialog-body") || (mayScroll && (isRoot || element.matches(".stage")));
    if (clips && extraWidth > SLACK) blame(element, `is ${extraWidth} px too narrow`);
    if (clips && extraHeight > SLACK && !scrolls) blame(element, `is ${extraHeight} px too short`);
    if (box.width && box.left < -SLACK && !element.closest(".scroll")) blame(element, "is off the left edge");
  }
  return faults;
}
