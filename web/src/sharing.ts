// Getting text out of the page.

/** Says whether the text is now on the clipboard. A page that is not on https has none. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Offers the text to the device's other apps, or else copies it, or else shows it to be copied by
 * hand. Says whether it is now on the clipboard.
 */
export async function send(text: string): Promise<boolean> {
  if (navigator.share) {
    try {
      await navigator.share({ text });
      return false;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return false;
    }
  }
  if (await copy(text)) return true;
  prompt("Copy this:", text);
  return false;
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}
