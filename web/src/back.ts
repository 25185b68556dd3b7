// The browser's Back, which closes whatever is open over the board before it leaves the game.

/** Marks the extra entry in the browser's history that Back uses up. */
const EXTRA = "page";

/** Returns the function to call with each frame, to say whether a page is open. */
export function listenToBack(closePage: () => void): (hasPage: boolean) => void {
  let isPageOpen = false;
  addEventListener("popstate", () => {
    // Following a link, or going forward, comes here too.
    if (location.hash || history.state === EXTRA) return;
    if (isPageOpen) closePage();
    else history.back();
  });
  return (hasPage) => {
    isPageOpen = hasPage;
    if (hasPage && history.state !== EXTRA) history.pushState(EXTRA, "");
  };
}
