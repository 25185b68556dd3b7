// Makes docs/images/phone.png from the site in target/web:
//
//     scripts/web && scripts/run-typescript web/screenshot.ts

import { launch, PHONE, Player, Server } from "./tests/site.ts";

const server = new Server();
const [site, browser] = await Promise.all([server.start(), launch()]);

async function picture(
  colorScheme: "dark" | "light",
  play: (player: Player) => Promise<void>,
): Promise<string> {
  const page = await (await browser.newContext({ ...PHONE, colorScheme })).newPage();
  await page.goto(site);
  await play(await new Player(page).sees("Par"));
  await page.waitForTimeout(1000);
  return `<img width="360" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

const pictures = [
  await picture("dark", async (player) => {
    await player.paste("slideblur slide --seed 4");
    await player.sees("seed 4");
    await player.button("Hint");
  }),
  await picture("light", async (player) => {
    await player.paste("slideblur blur --sparse --level medium --seed 2");
    await player.sees("sparse");
    for (let hints = 0; hints < 2; hints++) {
      for (const label of ["Hint", "Show why", "Place it"]) await player.button(label);
    }
    for (const label of ["Hint", "Show why"]) await player.button(label);
  }),
  await picture("dark", (player) => player.button("Menu")),
];
const sheet = await browser.newPage({ viewport: { width: 3 * 360 + 2 * 20, height: 640 } });
await sheet.setContent(`<body style="margin: 0; display: flex; gap: 20px">${pictures.join("")}`);
await sheet.screenshot({ path: "docs/images/phone.png", omitBackground: true });
await browser.close();
server.stop();
