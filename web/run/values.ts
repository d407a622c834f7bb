// Values as tables and heat maps.
import type { RecordedValue } from "passlab";
import { checkbox, counted, fill, h } from "../dom.js";
import type { Shown } from "../worker/runs.js";
import { bitsView } from "./bits.js";

const [MAX_ROWS, MAX_COLUMNS] = [24, 12];

export function recordedValueView({ name, type, count, text, value }: RecordedValue): HTMLElement {
  const note = count > 1 ? `${type}, the last of ${count.toLocaleString("en")}` : type;
  const isScalar = value.shape.every((size) => size === 1);
  return h("div", {}, h("b", {}, `${name} = ${text}`), " ", h("code", {}, note), isScalar && bitsView(value, 0));
}

const columnsOf = ({ tensor, cells }: Shown) => Math.max(1, Math.min(tensor.shape.at(-1) ?? 1, cells.length));
const numberOf = (cell: string) => ({ true: 1, false: 0 })[cell] ?? Number(cell);

function table(shown: Shown, point: (index: number) => void): HTMLElement {
  const columns = columnsOf(shown);
  const rows = Math.ceil(shown.cells.length / columns);
  const row = (_: unknown, y: number) => {
    const cells = shown.cells.slice(y * columns, y * columns + Math.min(columns, MAX_COLUMNS));
    const elements = cells.map((cell, x) => h("td", { onmouseenter: () => point(y * columns + x) }, cell));
    return h("tr", {}, ...elements, columns > MAX_COLUMNS && h("td", {}, "…"));
  };
  return h(
    "table",
    {},
    ...Array.from({ length: Math.min(rows, MAX_ROWS) }, row),
    rows > MAX_ROWS && h("tr", {}, h("td", {}, "⋮")),
  );
}

/** Blue above zero, orange below, grey for what is not a finite number. */
function heatMap(shown: Shown, point: (index: number) => void): HTMLElement {
  const numbers = shown.cells.map(numberOf);
  const width = columnsOf(shown);
  const height = Math.ceil(numbers.length / width);
  const finite = numbers.filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...finite), Math.max(0, ...finite)];
  const canvas = h("canvas", { width, height, role: "img", "aria-label": `A heat map from ${low} to ${high}` });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  numbers.forEach((number, index) => {
    const strength = Math.abs(number) / (Math.max(high, -low) || 1);
    context.fillStyle = Number.isFinite(number)
      ? `rgb(${number < 0 ? "226 120 30" : "76 106 235"} / ${strength})`
      : "#888";
    context.fillRect(index % width, Math.floor(index / width), 1, 1);
  });
  const cell = Math.max(4, Math.min(28, Math.floor(320 / Math.max(width, height))));
  Object.assign(canvas.style, { width: `${width * cell}px`, height: `${height * cell}px` });
  canvas.onmousemove = ({ offsetX, offsetY }) => point(Math.floor(offsetY / cell) * width + Math.floor(offsetX / cell));
  return h("div", {}, canvas, h("small", {}, `${low < 0 ? `Orange down to ${low}, blue` : "Blue"} up to ${high}`));
}

function placeOf(index: number, shape: number[]): string {
  const place = shape.toReversed().map((size) => {
    const along = index % size;
    index = Math.floor(index / size);
    return along;
  });
  return `[${place.reverse().join(", ")}]`;
}

export function valueView(shown: Shown): HTMLElement {
  const { tensor, cells } = shown;
  const type = h("code", { class: "quiet" }, [...tensor.shape, tensor.type].join("x"));
  if (!tensor.shape.length)
    return h("div", { class: "value" }, h("p", {}, h("b", {}, cells[0]), " ", type), bitsView(tensor, 0));

  const body = h("div", { class: "cells", tabindex: 0, role: "group", "aria-label": "Elements" });
  const readout = h("div", { class: "readout" });
  const point = (index: number) =>
    index in cells &&
    fill(readout, h("code", {}, `${placeOf(index, tensor.shape)} = ${cells[index]}`), bitsView(tensor, index));
  const draw = (asMap: boolean) => fill(body, cells.length > 0 && (asMap ? heatMap : table)(shown, point));
  const isLarge = columnsOf(shown) > MAX_COLUMNS || cells.length > MAX_ROWS * columnsOf(shown);
  const isCut = cells.length < tensor.shape.reduce((a, b) => a * b, 1);
  draw(isLarge);
  const caption = h(
    "div",
    { class: "caption" },
    type,
    isCut && h("small", {}, `the first ${counted(cells.length, "element")}`),
    checkbox("Heat map", isLarge, draw),
  );
  return h("div", { class: "value" }, caption, body, readout);
}
