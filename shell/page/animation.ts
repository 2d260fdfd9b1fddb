// Rasterizes the steps of a figure for an animation. Only the main thread can draw SVG.
import type { AnimationFrames } from "../workers/one-shot-task.ts";
import { loadSvgImage } from "./downloads.ts";

const MAX_SIDE_PIXELS = 1000;
const MAX_SCALE = 2;
const STEP_DELAY_MS = 600;
const LAST_DELAY_MS = 2500;

/** A figure may grow from step to step, so each frame is centered at the top of the largest. */
export async function rasterizeFrames(svgs: string[]): Promise<AnimationFrames> {
  const images = await Promise.all(svgs.map(loadSvgImage));
  const fullWidth = Math.max(...images.map((image) => image.width));
  const fullHeight = Math.max(...images.map((image) => image.height));
  const scale = Math.min(MAX_SCALE, MAX_SIDE_PIXELS / Math.max(fullWidth, fullHeight));
  const [width, height] = [Math.ceil(fullWidth * scale), Math.ceil(fullHeight * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.fillStyle = "white";
  const frames = [];
  for (const image of images) {
    context.fillRect(0, 0, width, height);
    context.drawImage(image, (width - image.width * scale) / 2, 0, image.width * scale, image.height * scale);
    frames.push({
      data: context.getImageData(0, 0, width, height).data,
      delay: image === images.at(-1) ? LAST_DELAY_MS : STEP_DELAY_MS,
    });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { width, height, frames };
}
