// Long enough for a slow disk; the browser has its own copy once the download has begun.
const REVOKE_URL_DELAY_MS = 60_000;
const PNG_SCALE = 2;
// Safari's canvas size limits.
const MAX_CANVAS_PIXELS = 16e6;
const MAX_CANVAS_SIDE = 16_000;

/** A blocked download fires no event, so this inspects the sandboxes of the enclosing frames. */
function getDownloadPermission(): "allowed" | "blocked" | "unknown" {
  let view: Window = window;
  for (; view.frameElement; view = view.parent) {
    const frame = view.frameElement as HTMLIFrameElement;
    if (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads")) return "blocked";
  }
  if (view === view.top) return "allowed";
  // A cross-origin parent hides its frame's attributes, but this assignment throws only in a sandbox.
  try {
    document.domain = location.hostname;
    return "allowed";
  } catch {
    return "unknown";
  }
}

/** If a frame's sandbox has or may have blocked a download, the downloader calls `onBlocked` and returns false. */
export function createDownloader(onBlocked: (isCertain: boolean) => void) {
  return (name: string, contents: Blob): boolean => {
    const href = URL.createObjectURL(contents);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_URL_DELAY_MS);
    const permission = getDownloadPermission();
    if (permission !== "allowed") onBlocked(permission === "blocked");
    return permission === "allowed";
  };
}

export async function loadSvgImage(svg: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  return image;
}

export async function convertSvgToPng(svg: string): Promise<Blob> {
  const image = await loadSvgImage(svg);
  const { width, height } = image;
  const scale = Math.min(
    PNG_SCALE,
    Math.sqrt(MAX_CANVAS_PIXELS / (width * height)),
    MAX_CANVAS_SIDE / Math.max(width, height),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the image is too large")))),
  );
}
