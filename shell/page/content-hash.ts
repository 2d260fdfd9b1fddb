const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];
const BYTES_PER_STEP = 2 ** 20;

function mixWord(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

/** Mixes whole words, then any remaining bytes. */
function mixBytes(initialState: number, bytes: Uint8Array, multiplier: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let state = initialState;
  let offset = 0;
  for (; offset + 4 <= bytes.length; offset += 4)
    state = mixWord(state, view.getInt32(offset, true), multiplier);
  for (; offset < bytes.length; offset++) state = mixWord(state, view.getUint8(offset), multiplier);
  return state;
}

/** Computes hashContent() in short steps. */
export function* hashInSteps(bytes: Uint8Array): Generator<void, string> {
  let hash = "";
  for (const multiplier of MULTIPLIERS) {
    let state = mixWord(multiplier, bytes.length, multiplier);
    for (let offset = 0; offset < bytes.length; offset += BYTES_PER_STEP) {
      if (offset > 0) yield;
      state = mixBytes(state, bytes.subarray(offset, offset + BYTES_PER_STEP), multiplier);
    }
    hash += (state >>> 0).toString(16).padStart(8, "0");
  }
  return hash;
}

/**
 * Returns a 128-bit non-cryptographic hash as hexadecimal. Web Crypto is asynchronous, and absent without TLS.
 * Stored tables are verified against this hash, so it must never change.
 */
export function hashContent(content: Uint8Array | string): string {
  const steps = hashInSteps(typeof content === "string" ? new TextEncoder().encode(content) : content);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
