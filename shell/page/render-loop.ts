import type { MainModule, PageController, SkipPolicy } from "#wasm";
import { commitFocusedField } from "./text-field.ts";

// A click changes the document in one frame and shows in the next; a popup needs one more to be placed.
const FRAMES_PER_REQUEST = 3;
const PUBLISH_INTERVAL_MS = 250;
// A longer wait after a rendered frame means that rendering is the bottleneck, as it is without a GPU.
const SLOW_RENDER_MS = 20;
// Unfinished frames are then skipped, for at most this many times that wait.
const SKIP_FACTOR = 8;
const DRAG_SKIP_FACTOR = 2;
const MAX_SKIP_MS = 1500;

/** Draws frames while anything changes, and none once the page is idle. */
export class RenderLoop {
  readonly #skipPolicies: MainModule["SkipPolicy"];
  readonly #page: PageController;
  readonly #canvas: HTMLCanvasElement;
  readonly #publish: (isIdle: () => boolean) => void;
  #pendingFrameCount = 0;
  #pendingTaskCount = 0;
  #requestCount = 0;
  #isScheduled = false;
  #publishedAt = Number.NEGATIVE_INFINITY;
  #isContextLost = false;
  /** The wait that followed the last rendered frame. */
  #renderMs = 0;
  /** When the page last rendered a frame or was idle. */
  #upToDateAt = 0;
  /** In CSS pixels. It lags a resize, so that typed text is committed to the layout that has its field. */
  #size = { width: 0, height: 0 };

  constructor(
    engine: MainModule,
    page: PageController,
    canvas: HTMLCanvasElement,
    publish: (isIdle: () => boolean) => void,
  ) {
    this.#skipPolicies = engine.SkipPolicy;
    this.#page = page;
    this.#canvas = canvas;
    this.#publish = publish;
    new ResizeObserver(() => {
      commitFocusedField();
      this.#size = { width: canvas.clientWidth, height: canvas.clientHeight };
      this.drawNow();
    }).observe(canvas);
    // No frame follows these events. Capturing runs this before listeners that read the document.
    const publishNow = () => {
      commitFocusedField();
      if (canvas.isConnected) publish(() => false);
      this.request();
    };
    for (const type of ["beforeunload", "pagehide", "visibilitychange"])
      addEventListener(type, publishNow, true);
    this.#watchPixelRatio();
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks the browser to restore it
      this.#isContextLost = true;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#isContextLost = false;
      page.rebuildRenderer();
      this.request();
    });
  }

  request(): void {
    if (this.#pendingFrameCount <= 0) this.#upToDateAt = performance.now();
    this.#pendingFrameCount = FRAMES_PER_REQUEST;
    this.#requestCount++;
    if (this.#canvas.isConnected) document.body.ariaBusy = "true";
    this.#schedule();
  }

  /** Marks the page as busy until the returned function is called. */
  beginPendingTask(): () => void {
    this.#pendingTaskCount++;
    this.request();
    return () => {
      this.#pendingTaskCount--;
      this.request();
    };
  }

  /** Runs a frame synchronously, for input that must be handled within its DOM event. The next one is rendered. */
  drawNow(): void {
    this.#draw(this.#skipPolicies.Always);
    this.request();
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    const requestTime = performance.now();
    const followsRender = this.#canvas.isConnected && this.#page.wasRendered();
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      if (!this.#canvas.isConnected) return; // a fatal error has replaced the page
      const now = performance.now();
      if (followsRender) [this.#renderMs, this.#upToDateAt] = [now - requestTime, now];
      const needsRedraw = this.#draw(this.#selectSkipPolicy(now - this.#upToDateAt));
      this.#pendingFrameCount = needsRedraw ? FRAMES_PER_REQUEST - 1 : this.#pendingFrameCount - 1;
      if (this.#pendingFrameCount > 0) this.#schedule();
      if (this.#pendingFrameCount > 0 && performance.now() - this.#publishedAt < PUBLISH_INTERVAL_MS) return;
      this.#publishedAt = performance.now();
      const requestCount = this.#requestCount;
      const isLastFrame = this.#pendingFrameCount <= 0;
      this.#publish(() => isLastFrame && this.#pendingTaskCount === 0 && this.#requestCount === requestCount);
    });
  }

  #selectSkipPolicy(skippedMs: number): SkipPolicy {
    const { Never, IfUnfinished, IfUnfinishedAndNotDragging } = this.#skipPolicies;
    if (this.#renderMs < SLOW_RENDER_MS || skippedMs > Math.min(SKIP_FACTOR * this.#renderMs, MAX_SKIP_MS))
      return Never;
    return skippedMs < DRAG_SKIP_FACTOR * this.#renderMs ? IfUnfinished : IfUnfinishedAndNotDragging;
  }

  #draw(skipPolicy: SkipPolicy): boolean {
    const canvas = this.#canvas;
    const { width, height } = this.#size;
    if (this.#isContextLost || !canvas.isConnected || width === 0 || height === 0) return false;
    // ImGui's renderer rounds its viewport down, so the canvas must too.
    const [pixelWidth, pixelHeight] = [
      Math.floor(width * devicePixelRatio),
      Math.floor(height * devicePixelRatio),
    ];
    if (canvas.width !== pixelWidth || canvas.height !== pixelHeight)
      Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    try {
      const seconds = performance.now() / 1000;
      const needsRedraw = this.#page.renderFrame(width, height, devicePixelRatio, seconds, skipPolicy);
      canvas.style.cursor = this.#page.getCursor();
      return needsRedraw;
    } catch (error) {
      // Any exception leaves the frame unfinished, so it is as fatal as a trap.
      throw error instanceof WebAssembly.RuntimeError ? error : new WebAssembly.RuntimeError(String(error));
    }
  }

  /** Moving to another monitor can change devicePixelRatio without a resize. */
  #watchPixelRatio(): void {
    const onChange = () => {
      this.request();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }
}
