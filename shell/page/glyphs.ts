/** A glyph bitmap. Metrics are in device pixels, relative to the glyph origin on the baseline. */
export interface Glyph {
  advance: number;
  left: number;
  top: number;
  width: number;
  height: number;
  isColored: boolean;
  /** RGBA if `isColored`, and otherwise alpha. */
  pixels: Uint8Array | Uint8ClampedArray;
}

const FONT_FAMILY =
  '"Segoe UI", -apple-system, "PingFang SC", "Microsoft YaHei", "Noto Sans", "Noto Sans CJK SC", sans-serif';
// A Chinese font would draw these at full width.
const PUNCTUATION = "“”‘’·…";
const CANVAS_SIZE = 256;

export function createGlyphRasterizer() {
  const canvas = Object.assign(document.createElement("canvas"), { width: CANVAS_SIZE, height: CANVAS_SIZE });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  return (codePoint: number, cluster: string, pixelSize: number, bold: boolean): Glyph => {
    const character = cluster || String.fromCodePoint(codePoint);
    const font = `${bold ? 600 : 400} ${pixelSize}px ${PUNCTUATION.includes(character) ? "Arial, " : ""}${FONT_FAMILY}`;
    context.font = font;
    const metrics = context.measureText(character);
    // One pixel of padding on each side for antialiasing.
    const left = Math.floor(-metrics.actualBoundingBoxLeft) - 1;
    const top = Math.floor(-metrics.actualBoundingBoxAscent) - 1;
    const width = Math.ceil(metrics.actualBoundingBoxRight) + 1 - left;
    const height = Math.ceil(metrics.actualBoundingBoxDescent) + 1 - top;
    const glyph = { advance: metrics.width, left, top, width, height };
    if (!character.trim()) return { ...glyph, isColored: false, pixels: new Uint8Array() };
    if (width > canvas.width) {
      canvas.width = width; // which also resets the font
      context.font = font;
    }
    context.clearRect(0, 0, width, height);
    context.fillText(character, -left, -top);
    const { data } = context.getImageData(0, 0, width, height);
    // Text is drawn in black, so any color is an emoji's own.
    const isColored = data.some((value, index) => index % 4 < 3 && value > 0);
    return { ...glyph, isColored, pixels: isColored ? data : data.filter((_, index) => index % 4 === 3) };
  };
}
