// @ts-check
// Lays out the boxes and arrows that the server lists. Without this they stand in a plain list.

import { Graph, layout } from "./vendor/dagre.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Place */

/** Below this scale, text is too small to read, and a drawing scrolls instead. */
const smallest = 0.75;

/** The last layout, which serves again while a page's boxes and arrows stay the same. */
let last = { shape: "", graph: new Graph() };
let centred = "";

export function layOut() {
  const frame = document.querySelector(".drawing");
  const canvas = frame?.querySelector(".canvas");
  if (!(frame instanceof HTMLElement && canvas instanceof HTMLElement)) {
    centred = "";
    return;
  }
  canvas.style.zoom = "1";
  const boxes = [...canvas.querySelectorAll("a")];
  const arrows = [...canvas.querySelectorAll("g")];
  const graph = arrange(boxes, arrows);
  const { width = 0, height = 0 } = graph.graph();
  const scale = Math.max(smallest, Math.min(1, frame.clientWidth / width));
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px`, zoom: String(scale) });
  for (const box of boxes) {
    const at = placeOf(graph, box.dataset.node);
    Object.assign(box.style, { left: `${at.x - at.width / 2}px`, top: `${at.y - at.height / 2}px` });
  }
  arrows.forEach((arrow, i) => draw(arrow, route(graph, arrow, String(i))));

  // It moves only when the subject changes, or a live update would undo the reader's scrolling.
  const centre = boxes.find((box) => "centre" in box.dataset);
  if (centre && centred !== centre.id + last.shape) {
    const [at, view] = [centre.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (at.left < view.left || at.right > view.right) frame.scrollLeft += (at.left + at.right - view.left - view.right) / 2;
    if (at.top < view.top || at.bottom > view.bottom) frame.scrollTop += (at.top + at.bottom - view.top - view.bottom) / 2;
  }
  centred = centre?.id + last.shape;
}

/**
 * @param {Graph} graph
 * @param {string | undefined} id
 * @returns {Place}
 */
function placeOf(graph, id) {
  return graph.node(id ?? "");
}

/**
 * An arrow between two cards takes no part in the layout, which would put each card in a column of its own.
 * @param {SVGGElement} arrow
 */
function isBetweenCards(arrow) {
  return arrow.classList.contains("replaced_by");
}

/**
 * @param {HTMLElement[]} boxes
 * @param {SVGGElement[]} arrows
 * @returns {Graph}
 */
function arrange(boxes, arrows) {
  const nodes = boxes.map((box) => ({ id: box.dataset.node ?? "", width: box.offsetWidth, height: box.offsetHeight }));
  const edges = arrows.map((arrow) => ({ from: arrow.dataset.from ?? "", to: arrow.dataset.to ?? "", apart: isBetweenCards(arrow), labelled: arrow.childElementCount > 1 }));
  const shape = JSON.stringify([nodes, edges]);
  if (shape === last.shape) return last.graph;
  const graph = new Graph({ multigraph: true });
  const constraints = edges.filter(({ apart }) => apart).map(({ from, to }) => ({ left: from, right: to }));
  graph.setGraph({ rankdir: "LR", nodesep: constraints.length ? 34 : 12, edgesep: 6, ranksep: 48, marginx: 16, marginy: 16 });
  for (const { id, ...size } of nodes) graph.setNode(id, size);
  edges.forEach(({ from, to, apart, labelled }, i) => apart || graph.setEdge(from, to, { minlen: labelled ? 2 : 1 }, String(i)));
  layout(graph, { constraints });
  last = { shape, graph };
  return graph;
}

/**
 * Returns the points that an arrow passes through, from the side of one box to the side of the next.
 * @param {Graph} graph
 * @param {SVGGElement} arrow
 * @param {string} name
 * @returns {Point[]}
 */
function route(graph, arrow, name) {
  const { from = "", to = "" } = arrow.dataset;
  const [a, b] = [placeOf(graph, from), placeOf(graph, to)];
  if (isBetweenCards(arrow)) {
    const down = Math.sign(b.y - a.y);
    return [{ x: a.x, y: a.y + down * a.height / 2 }, { x: b.x, y: b.y - down * (b.height / 2 + 1) }];
  }
  /** @type {Point[]} */
  const points = graph.edge(from, to, name).points;
  // Every second point is in a column of boxes, which the arrow must cross level to stay in its lane.
  const bends = points.slice(1, -1).filter((_, i) => i % 2 === 1).flatMap(({ x, y }) => {
    const half = Math.max(0, ...graph.nodes().map((id) => placeOf(graph, id)).filter((box) => box.x === x).map((box) => box.width / 2));
    return [{ x: x - half, y }, { x: x + half, y }];
  });
  return [{ x: a.x + a.width / 2, y: a.y }, ...bends, { x: b.x - b.width / 2 - 1, y: b.y }];
}

/**
 * @param {SVGGElement} arrow
 * @param {Point[]} points
 */
function draw(arrow, points) {
  const curves = points.slice(1).map((to, i) => {
    const middle = (points[i].x + to.x) / 2;
    return isBetweenCards(arrow) ? `L${to.x} ${to.y}` : `C${middle} ${points[i].y} ${middle} ${to.y} ${to.x} ${to.y}`;
  });
  const path = arrow.querySelector("path");
  path?.setAttribute("d", `M${points[0].x} ${points[0].y}${curves.join("")}`);
  const label = arrow.querySelector("text");
  if (path && label) {
    const { x, y } = path.getPointAtLength(path.getTotalLength() / 2);
    label.setAttribute("transform", `translate(${x} ${y})`);
  }
}

/**
 * Picks out the arrows of the box that the pointer or the keyboard is on.
 * @param {Event} event
 */
export function trace({ target }) {
  const node = target instanceof Element ? target.closest("[data-node]")?.getAttribute("data-node") : null;
  for (const arrow of document.querySelectorAll(".arrow")) {
    arrow.classList.toggle("near", arrow.getAttribute("data-from") === node || arrow.getAttribute("data-to") === node);
  }
}
