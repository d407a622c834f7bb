// `passlab serve`. It is here because it needs the built page.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { builtFile } from "./browser.js";

const COMMAND = fileURLToPath(new URL("../../dist/command/main.js", import.meta.url));
const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
after(() => server.kill());
const [greeting] = await once(server.stdout, "data");
const { hostname, port, origin } = new URL(/http:\S+/.exec(greeting)[0]);

/** Sends the path as it is; fetch would tidy it first. */
async function statusOf(path, method = "GET") {
  const [response] = await once(request({ hostname, port, path, method }).end(), "response");
  return response.resume().statusCode;
}

test("it serves the page and the module on loopback", async () => {
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await (await fetch(`${origin}/?from=test`)).text(), readFileSync(builtFile("index.html"), "utf8"));
  const wasm = readdirSync(builtFile("assets")).find((name) => name.endsWith(".wasm"));
  const response = await fetch(`${origin}/assets/${wasm}`);
  assert.equal(response.headers.get("content-type"), "application/wasm");
  assert.ok(WebAssembly.validate(await response.arrayBuffer()));
});

test("it serves nothing else", async () => {
  for (const path of ["/../index.js", "/%2e%2e/index.js", "/assets/../../../package.json", "/assets", "/%", "/missing"])
    assert.equal(await statusOf(path), 404, path);
  assert.equal(await statusOf("/", "POST"), 405);
});

test("a bad or busy port is a plain error", () => {
  for (const [value, message] of [
    ["x", /--port takes a number/],
    [port, /cannot serve on port/],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, "serve", "--port", value], { encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
