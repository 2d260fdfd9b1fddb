// Forwards DOM input events to the page. Unhandled keys keep their default behavior.
import type { PageController } from "#wasm";
import type { RenderLoop } from "./render-loop.ts";
import { isEmbedded } from "./tab-state.ts";
import { commitFocusedField, isTextField } from "./text-field.ts";

const PAGE_KEYS = new Set([" ", "ArrowLeft", "ArrowRight", "Home", "End", "Escape", "Enter"]);
// A touch that moves this far without being captured by a widget becomes a scroll.
const SCROLL_THRESHOLD_PIXELS = 9;
const LINE_PIXELS = 32;

interface Point {
  x: number;
  y: number;
}

const getDistance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function listenToPointer(page: PageController, renderLoop: RenderLoop): void {
  const activePointers = new Map<number, Point>();
  let pressPosition: Point = { x: 0, y: 0 };
  let isScrolling = false;

  function startScrolling(position: Point): void {
    commitFocusedField();
    isScrolling = true;
    page.cancelPointer();
    page.handlePointerButton(false);
    renderLoop.drawNow();
    page.movePointer(position.x, position.y, true);
    renderLoop.drawNow();
  }

  addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.target !== document.activeElement) commitFocusedField();
    const position = { x: event.clientX, y: event.clientY };
    activePointers.set(event.pointerId, position);
    if (activePointers.size > 1)
      return startScrolling({ x: (pressPosition.x + position.x) / 2, y: (pressPosition.y + position.y) / 2 });
    if (event.target instanceof HTMLCanvasElement) {
      (document.activeElement as HTMLElement | null)?.blur();
      event.target.setPointerCapture(event.pointerId);
    }
    [pressPosition, isScrolling] = [position, false];
    page.movePointer(position.x, position.y, event.pointerType === "touch");
    page.handlePointerButton(true);
    renderLoop.drawNow();
  });

  addEventListener("pointermove", (event) => {
    const position = { x: event.clientX, y: event.clientY };
    const previous = activePointers.get(event.pointerId);
    if (previous) activePointers.set(event.pointerId, position);
    const other = [...activePointers.values()].find((point) => point !== position);
    if (previous && other) {
      page.handlePinch(getDistance(position, other) / Math.max(1, getDistance(previous, other)));
    } else if (previous && isScrolling) {
      page.handleWheel(previous.x - position.x, previous.y - position.y);
    } else {
      page.movePointer(position.x, position.y, event.pointerType === "touch");
      if (
        previous &&
        event.pointerType === "touch" &&
        getDistance(position, pressPosition) > SCROLL_THRESHOLD_PIXELS &&
        !page.capturesPointer()
      ) {
        renderLoop.drawNow();
        if (!page.capturesPointer()) startScrolling(pressPosition);
      }
    }
    renderLoop.request();
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      if (!activePointers.delete(event.pointerId)) return;
      if (type === "pointercancel") page.cancelPointer();
      page.handlePointerButton(false);
      renderLoop.drawNow();
      if (event.pointerType === "touch" && activePointers.size === 0) page.cancelPointer();
    });
  }

  document.documentElement.addEventListener("pointerleave", () => {
    if (activePointers.size === 0) page.cancelPointer();
    renderLoop.request();
  });

  // In a course page, the wheel and a swipe scroll that page until this one is clicked.
  const setPassive = (isPassive: boolean) => document.documentElement.classList.toggle("passive", isPassive);
  setPassive(isEmbedded);
  addEventListener("pointerup", () => setPassive(false));
  addEventListener("blur", () => setPassive(isEmbedded));

  const handleWheel = (event: WheelEvent) => {
    if (document.documentElement.classList.contains("passive")) return;
    if (event.target instanceof HTMLTextAreaElement && event.target === document.activeElement) return;
    // A trackpad pinch is a wheel event with ctrlKey. Outside a zoomable figure, leave it to the browser.
    if (event.ctrlKey && !page.capturesZoom()) return;
    event.preventDefault();
    commitFocusedField();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const [x, y] = [event.deltaX * scale, event.deltaY * scale];
    page.movePointer(event.clientX, event.clientY, false);
    if (event.ctrlKey) page.handlePinch(Math.exp(-Math.max(-30, Math.min(30, y)) / 100));
    else if (event.shiftKey) page.handleWheel(x + y, 0);
    else page.handleWheel(x, y);
    renderLoop.request();
  };
  addEventListener("wheel", handleWheel, { passive: false });
}

function mapKey({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  if (!ctrlKey && !metaKey) return PAGE_KEYS.has(key) ? key : undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "Redo" : "Undo";
  return key === "y" && ctrlKey ? "Redo" : undefined;
}

export function listenToKeys(page: PageController, renderLoop: RenderLoop): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isTextField(event.target)) return;
    const isSlideKey = page.isShowingSlides() && (event.key === "PageUp" || event.key === "PageDown");
    const key = isSlideKey ? event.key : mapKey(event);
    if (key === undefined) return;
    if ((event.key === " " || event.key === "Enter") && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    page.handleKey(key);
    renderLoop.drawNow();
  });
}
