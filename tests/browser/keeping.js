import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { eventually, fragmentOf, host, lists, shows } from "./browser.js";
import { REPEATS } from "./programs.js";

const MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>";

export default function (visit) {
  test("the draft survives a reload, a link, an example and a file", () =>
    visit("", async (app) => {
      const isMine = async () => {
        await shows(app.editor, /@mine/);
        await lists(app.steps, ["input", "symbol-dce"]);
      };
      await app.settled();
      await app.paste(REPEATS.replace("@f", "@mine"));
      await app.typeFlags("--symbol-dce");
      await shows(app.step(1), /no change/);
      await app.page.reload();
      await isMine();
      await app.page.goto(app.url);
      await isMine();

      const openers = [
        [() => app.page.goto(`${app.url}#${fragmentOf(REPEATS)}`), /@f\(/],
        [() => app.choose("Open", "From matmul to branches"), /@matmul/],
        [() => app.drop("file.mlir", "// dropped"), /dropped/],
      ];
      for (const [open, text] of openers) {
        await open();
        await shows(app.editor, text);
        await app.paste("// edited");
        await shows(app.page.locator(".diff"), /^module {}$/);
        await app.page.reload();
        await shows(app.editor, /edited/);
        await app.choose("Open", "@mine");
        await isMine();
      }

      app.page.once("dialog", (dialog) => dialog.accept());
      await app.button("Open").click();
      await app.button("Delete file.mlir").click();
      await lists(app.page.locator(".draft .item span"), ["From matmul to branches", "Test", "Folding and CSE"]);
    }));

  test("a link carries the IR and the pipeline, compressed and versioned", async () => {
    let link;
    await visit(fragmentOf("", ["cse", "canonicalize"]), async (app) => {
      await app.settled();
      await app.paste(`// é😀 ${"long ".repeat(1000)}\n${REPEATS}`);
      await app.page.getByLabel("Use canonicalize").uncheck();
      link = new URL(await app.copied(() => app.button("Share").click()));
    });
    assert.ok(link.hash.startsWith("#v1=") && link.hash.length < 600 && !link.search);
    assert.match(JSON.parse(inflateRawSync(Buffer.from(link.hash.slice(4), "base64url"))).source, /^\/\/ é😀/);
    await visit(link.hash.slice(1), async (app) => {
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      assert.equal(await app.page.getByLabel("Use canonicalize").isChecked(), false);
    });
  });

  test("a link that cannot be read says so, and the page still opens", () =>
    visit("v2=abc", async (app) => {
      await shows(app.notice, /newer passlab/);
      await app.settled();
      const broken = [fragmentOf(REPEATS).slice(0, 40), fragmentOf(7), fragmentOf(" ".repeat(65 << 20)), "v1=%%"];
      for (const fragment of broken) {
        await app.notice.evaluate((element) => element.replaceChildren());
        await app.page.goto(`${app.url}#${fragment}`);
        await shows(app.notice, /damaged/);
      }
      await shows(app.editor, /@shade/);
    }));

  test("markup in IR, a file name, a log or a link stays text", () => {
    const source = `func.func @"${MARKUP}"() {\n  "${MARKUP}.op"() {a = "${MARKUP}"} : () -> ()\n  return\n}`;
    return visit(fragmentOf(source, [], { title: MARKUP }), async (app) => {
      const isText = async (selector) => {
        await shows(app.page.locator(selector), /<img src/);
        assert.equal(await app.page.locator("body :is(img:not(.cm-widgetBuffer), script)").count(), 0);
      };
      await isText(".source h2");
      await isText(".diff");
      await app.tab("Graph");
      await isText(".graph");
      await app.tab("Run");
      await isText(".outcomes");
      await app.drop(`${MARKUP}.tosa`, "");
      await isText(".notices");
      await app.drop(MARKUP, `// -----// IR Dump After ${MARKUP} //----- //\n${MARKUP}`);
      await isText(".steps");
      await app.button("Open").click();
      await isText(".draft");
      await app.page.goto(`${app.url}#${fragmentOf("", [MARKUP])}`);
      await isText(".problems");
    });
  });

  test("<passlab-demo> embeds an editable example in another site's page, and stores nothing", async () => {
    let html;
    const site = await host(() => html);
    const use = async (app) => {
      html = `<!doctype html><title>Slides</title><script src="${app.url}passlab-demo.js"></script>
        <passlab-demo passes="--cse"><script type="text/mlir">
          ${REPEATS.replaceAll("i8", "vector<2xi8>").replace(" 0 ", " dense<0> ").replaceAll("\n", "\n          ")}
        </script></passlab-demo>`;
      await app.page.goto(`${site.origin}/`);
      const demo = app.page.frameLocator("passlab-demo iframe");
      await lists(demo.locator(".diff ins"), ["%sum = arith.addi %a, %a : vector<2xi8>"]);
      await shows(demo.locator(".cm-line").first(), /^func.func/);
      await app.paste(REPEATS, demo.getByRole("textbox", { name: "Source" }));
      await lists(demo.locator(".diff ins"), ["%sum = arith.addi %a, %a : i8"]);
      assert.deepEqual(await demo.locator("body").evaluate(() => globalThis.indexedDB.databases()), []);
      await eventually(async () => assert.match(await demo.getByRole("link").getAttribute("href"), /#v1=/));
    };
    await visit("", use, { alsoFrom: [site.origin], startsBlank: true }).finally(site.close);
  });
}
