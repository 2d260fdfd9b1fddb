// A link's fragment is VERSION.BODY.CHECKSUM: a project's JSON, deflated, in base64url.
// docs/sharing.md describes it. Links that were made must always open, so nothing of format 1 may change.
import { deflateSync, Inflate } from "fflate";
import type { Engine } from "../engine.ts";

const VERSION = 1;
export const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
/** Firefox's limit on the length of a URL (network.standard-url.max-length). Chromium's is twice that. */
export const MAX_LINK_LENGTH = 2 ** 20;

// The preset DEFLATE dictionary: substrings that are common in project JSON.
const DICTIONARY = new TextEncoder().encode(
  '"tables":{".csv":[{"name":"","identifier":true,"levels":["","values":[0,1,null]},{"name":"' +
    '"brief":{"title":"","instructions":"","data":"locked","model":"hidden","screens":"working":"lesson":"lesson_step":' +
    '"compare":{"pinned":["sweep":[{"setting":"values":[1,2,3,4,5,6]"folds":"resamples":"swept":' +
    '"voting":{"source":"committee":{"type":"voting","members":[{"type":"naive_bayes"},{"type":"knn"},{"type":"logistic"},' +
    '{"type":"mlp"}],"weights":["off":["rival":"soft""stacking""two_phase""decorate""by_hand""quiz":["splits":[{"path":[],"feature":"' +
    '"threshold":"file":"test_file":"validation_rows":["test_rows":["validation":"target":"task":"regression","features":[' +
    '"watermelon""weather""iris""penguins""wine""diabetes""breast-cancer""ten-points""spiral""circles""blobs""sine""xor"' +
    '"prune":"cost_complexity""reduced_error""pessimistic""pre_prune":"alpha":"min_leaf":"min_split":"max_leaves":"max_features":' +
    '"criterion":"entropy""gain_ratio""gini""error""id3""c45""random_forest""extra_trees""gradient_boosting""xgboost"' +
    '"learning_rate":0."subsample":"lambda":"feature_sample":"label_noise":0."noise":0."seed":"member":["node":"row":"candidate":' +
    '"enlarged":"tabs":{"growing":"boosting":{"type":"adaboost","size":"bagging":{"type":"bagging","size":30,"base":' +
    '{"type":"cart","max_depth":4}},"tree":"voting_step":"bagging_step":"boosting_step":null,"tree_step":' +
    '"axes":[0,1],"visited":["data","tree","bagging","boosting","voting","compare"]}}' +
    '{"version":1,"data":{"sample":"moons"},"split":{"test":0.3},"model":{"type":"cart"},"page":{"screen":"',
);

/** `error` names a LinkErrorCode; see web/document/link_error.h. */
type UnpackResult = { project: Uint8Array } | { error: keyof Engine["LinkErrorCode"] };

/** 32-bit FNV-1a. Web Crypto is absent from pages served without TLS. */
function computeChecksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}

export function packLink(project: string): string {
  const bytes = deflateSync(new TextEncoder().encode(project), { level: 9, dictionary: DICTIONARY });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const payload = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return `${payload}.${computeChecksum(payload)}`;
}

/**
 * Returns the fragment of a project link, or undefined for other text, including JSON that contains a URL.
 */
export function findFragment(url: string): string | undefined {
  return /^(?:https?:\/\/[^\s#]*|[^\s#"]*\.html?)?#(\d+(?:\..*)?)$/s.exec(url.trim())?.[1];
}

/** Returns the index of the "#" of the only link in `text`, such as an email. Several links are a table. */
export function findEmbeddedLink(text: string): number | undefined {
  const links = [...text.matchAll(/#(?<=(?:https?:\/\/[^\s#]{1,500}|\.html?)#)\d+\.[\w-]{16}/g)];
  return links.length === 1 ? links[0]?.index : undefined;
}

/** Returns the distinct fragments of all links in `text`, such as a list or a course site's page. */
export function findAllFragments(text: string): string[] {
  // A mail client may have broken a link across lines, but one link never runs into the next.
  const pattern = /#(\d+\.[\w-]{16}[\w-]*(?:\r?\n(?!https?:|coppice\.html)[\w-]*)*(?:\.\s*(?:\w\s*){7})?)/g;
  return [...new Set(Array.from(text.matchAll(pattern), ([, fragment = ""]) => fragment.replace(/\s/g, "")))];
}

export function unpackLink(fragment: string, maxBytes = MAX_UNPACKED_BYTES): UnpackResult {
  // Ignore line breaks inserted by mail clients and trailing punctuation appended by chat apps.
  const [, version, body = "", checksum] =
    /^(\d+)(?:\.([^.]*)(?:\.(\w{7}))?)?/.exec(fragment.replace(/\s|%20|%0[AD]/gi, "")) ?? [];
  if (Number(version) > VERSION) return { error: "NewerVersion" };
  if (checksum === undefined) return { error: "Truncated" };
  if (checksum !== computeChecksum(`${version}.${body}`)) return { error: "Damaged" };
  try {
    return inflate(
      Uint8Array.from(atob(body.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0)),
      maxBytes,
    );
  } catch {
    return { error: "Damaged" };
  }
}

/** Inflates in chunks, so that the output size can be limited to `maxBytes`. */
function inflate(bytes: Uint8Array, maxBytes: number): UnpackResult {
  const CHUNK_BYTES = 4096;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate({ dictionary: DICTIONARY }, (chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  for (let index = 0; index < bytes.length; index += CHUNK_BYTES) {
    inflater.push(bytes.subarray(index, index + CHUNK_BYTES), index + CHUNK_BYTES >= bytes.length);
    if (size > maxBytes) return { error: "TooLarge" };
  }
  const project = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    project.set(chunk, offset);
    offset += chunk.length;
  }
  return { project };
}
