// Chromium, a static host for the built page, and the moves that the tests share.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { chromium } from "playwright-core";

/** Not the root, to show that the page works from any folder. */
const FOLDER = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** How many milliseconds to wait for the page. */
const PATIENCE = Number(process.env.PASSLAB_PATIENCE ?? 60_000);

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const path =
    process.env.PASSLAB_CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(path, "the browser tests need chromium on the PATH, or its path in PASSLAB_CHROMIUM");
  return path;
}

export const builtFile = (path) => new URL(`../../dist/web/${path}`, import.meta.url);

/** Serves on loopback whatever `read` gives for a path, and 404 if it throws. */
export async function host(read) {
  const server = createServer(({ url }, response) => {
    try {
      const path = url.replace(/\/$/, "/index.html");
      const body = read(path);
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Retries until the assertions in `check` hold. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const shows = (locator, pattern) =>
  eventually(async () => assert.match((await locator.allTextContents()).join("\n"), pattern));

export const lists = (locator, texts) =>
  eventually(async () =>
    assert.deepEqual(
      (await locator.allTextContents()).map((text) => text.trim()),
      texts,
    ),
  );

/** The fragment of a link, made without the page's code. */
export function fragmentOf(source, passes = [], more = {}) {
  const stages = passes.map((pass) => ({ pass, options: {}, anchors: [], isOn: true }));
  const json = JSON.stringify({ title: "Test", source, stages, printFlags: [], ...more });
  return `v1=${deflateRawSync(json).toString("base64url")}`;
}

/** One tab of the playground. */
export class Playground {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Source", exact: true });
    this.added = page.locator(".diff ins");
    this.removed = page.locator(".diff del");
    this.steps = page.locator(".step code");
    this.flags = page.getByLabel("Flags");
    this.outcomes = page.locator(".outcome");
    this.notice = page.locator(".notices");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  step(index) {
    return this.page.locator(`[data-step="${index}"]`);
  }

  sourceLine(number) {
    return this.editor.locator(".cm-line").nth(number - 1);
  }

  settled() {
    return this.page.locator('.results[aria-busy="false"] .diff .line').first().waitFor({ state: "attached" });
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.locator(".menu:popover-open .item", { hasText: item }).first().click();
  }

  async paste(text, editor = this.editor) {
    await editor.press("ControlOrMeta+a");
    await editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async typeFlags(text) {
    await this.flags.fill(text);
    await this.flags.press("Enter");
  }

  drop(name, content) {
    const send = (element, [fileName, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.editor.evaluate(send, [name, [...Buffer.from(content)]]);
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async copied(action) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await action();
    return eventually(
      async () => (await this.page.evaluate(() => navigator.clipboard.readText())) || assert.fail("nothing was copied"),
    );
  }
}

export async function launch() {
  const site = await host((path) => {
    assert.ok(path.startsWith(FOLDER) && !path.includes(".."));
    return readFileSync(builtFile(path.slice(FOLDER.length)));
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const url = site.origin + FOLDER;

  /** Runs `use` in a fresh profile. An uncaught error, or a request to anywhere but the page's folder, fails it. */
  async function visit(fragment, use, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, permissions, ...options });
    const [errors, requests] = [[], []];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.on("request", (request) => requests.push(request.url().replace(/#.*/, "")));
    try {
      const page = await context.newPage();
      if (!options.startsBlank) await page.goto(fragment ? `${url}#${fragment}` : url);
      await use(Object.assign(new Playground(page), { requests, url }));
      assert.deepEqual(errors, []);
      const allowed = [url, "blob:", "data:", ...(options.alsoFrom ?? [])];
      assert.deepEqual(
        requests.filter((request) => !allowed.some((start) => request.startsWith(start))),
        [],
      );
    } finally {
      await context.close();
    }
  }

  return { url, visit, close: () => browser.close().finally(site.close) };
}
