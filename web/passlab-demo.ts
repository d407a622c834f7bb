// <passlab-demo passes="--cse">IR</passlab-demo>: the playground in a frame, which keeps its styles and keys apart from
// the host page's. This is a classic script with no imports, so any site can load it from any other.
customElements.define(
  "passlab-demo",
  class extends HTMLElement {
    static readonly script = (document.currentScript as HTMLScriptElement | null)?.src;

    connectedCallback(): void {
      // While the page is being parsed, the element's text has not arrived yet.
      if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => this.show());
      else this.show();
    }

    private show(): void {
      if (this.shadowRoot) return;
      const text = (this.textContent ?? "").replace(/^\s*\n/, "").trimEnd();
      const indent = /^[ \t]*/.exec(text)?.[0] ?? "";
      const source = text.replace(new RegExp(`^${indent}`, "gm"), "");
      const fields = new URLSearchParams({ embed: "1", source, passes: this.getAttribute("passes") ?? "" });
      const theme = this.getAttribute("theme");
      if (theme) fields.set("theme", theme);

      const style = document.createElement("style");
      style.textContent = `:host { display: block; height: 26em }
        iframe { box-sizing: border-box; width: 100%; height: 100%; border: 1px solid #8886; border-radius: 8px }`;
      const frame = document.createElement("iframe");
      frame.title = this.title || "An editable MLIR example";
      frame.loading = "lazy";
      frame.allow = "clipboard-write";
      frame.src = new URL(`index.html#${fields}`, (this.constructor as { script?: string }).script).href;
      this.attachShadow({ mode: "open" }).append(style, frame);
    }
  },
);
