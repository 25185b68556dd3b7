// Playing offline, and changing to a newer build.

/**
 * A newer build is fetched in the background. It takes over at the next visit, or when the player
 * comes back to this tab and `isSaved` says that a reload would lose nothing.
 */
export async function keepUpToDate(isSaved: () => boolean): Promise<void> {
  // A page that is not on https has no service workers.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let [isInstalled, isOutdated] = [workers.controller !== null, false];
  workers.addEventListener("controllerchange", () => {
    [isInstalled, isOutdated] = [true, isInstalled];
  });
  const registration = await workers.register("offline.js");
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    if (isOutdated && isSaved()) location.reload();
    else registration.update().catch(() => {});
  });
}
