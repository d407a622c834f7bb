// Every test of the page shares one Chromium, and gets a profile of its own.
import { after, describe } from "node:test";
import { launch } from "./browser.js";
import changes from "./changes.js";
import editor from "./editor.js";
import keeping from "./keeping.js";
import lessons from "./lessons.js";
import pipeline from "./pipeline.js";
import quality from "./quality.js";
import running from "./running.js";

const { visit, close } = await launch();
after(close);

for (const [name, suite] of Object.entries({ pipeline, changes, editor, running, keeping, lessons, quality }))
  describe(name, () => suite(visit));
