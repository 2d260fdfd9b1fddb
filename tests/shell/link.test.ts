import assert from "node:assert/strict";
import { test } from "node:test";
import { findEmbeddedLink, findFragment, packLink, unpackLink } from "../../shell/share/link.ts";

/** Returns a seeded generator of integers in [0, bound). */
function createRandom(state: number): (bound: number) => number {
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

function unpackToText(fragment: string): string {
  const link = unpackLink(fragment);
  return "error" in link ? link.error : new TextDecoder().decode(link.project);
}

const project = '{"version":1,"data":{"sample":"iris"},"model":{"type":"id3"},"page":{"lesson":"西瓜 🍉"}}';
const fragment = packLink(project);

test("a project of any length round-trips", () => {
  const nextInt = createRandom(1);
  const words = ['"max_depth":', '{"type":"cart"}', "好瓜", "0.", ",", "\n"];
  for (const length of [1, 50, 5000, 100_000]) {
    const text = Array.from({ length }, () => `${words[nextInt(words.length)]}${nextInt(1000)}`).join("");
    assert.equal(unpackToText(packLink(text)), text);
  }
});

test("a link survives line breaks and trailing punctuation", () => {
  for (const whitespace of ["\r\n", " ", "%20", "%0D%0A"])
    assert.equal(unpackToText(`${fragment.slice(0, 20)}${whitespace}${fragment.slice(20)}`), project);
  for (const suffix of [".", ").", "。"]) assert.equal(unpackToText(fragment + suffix), project);
});

test("every truncation and every edit of a link's body is detected", () => {
  for (let length = 1; length < fragment.length; length++)
    assert.equal(unpackToText(fragment.slice(0, length)), "Truncated");
  const nextInt = createRandom(2);
  for (let iteration = 0; iteration < 5000; iteration++) {
    const index = 2 + nextInt(fragment.length - 10);
    const insertion = ["", "A", "z", "7", "-", "_", "!", "+", "—"][nextInt(9)];
    const changed = fragment.slice(0, index) + insertion + fragment.slice(index + nextInt(2));
    assert.equal(unpackToText(changed), changed === fragment ? project : "Damaged", changed);
  }
  assert.equal(unpackToText(`2${fragment.slice(1)}`), "NewerVersion");
});

test("a corrupt body with a valid checksum is rejected or decoded, and never throws", () => {
  const nextInt = createRandom(3);
  const outcomes = new Set<string>();
  for (let iteration = 0; iteration < 2000; iteration++) {
    const index = 2 + nextInt(fragment.length - 10);
    const payload = `${fragment.slice(0, index)}${nextInt(36).toString(36)}${fragment.slice(index + nextInt(3), -8)}`;
    const hash = [...payload].reduce(
      (sum, character) => Math.imul(sum ^ character.charCodeAt(0), 0x01000193),
      0x811c9dc5,
    );
    const link = unpackLink(`${payload}.${(hash >>> 0).toString(36).padStart(7, "0")}`);
    outcomes.add("error" in link ? link.error : "read");
  }
  assert.deepEqual([...outcomes].sort(), ["Damaged", "read"]);
});

test("a link's decompressed size is limited", () => {
  assert.equal(unpackToText(packLink(" ".repeat(64 * 2 ** 20 + 1))), "TooLarge");
});

test("a single link is found inside other text", () => {
  const link = `https://example.org/coppice/#${packLink('{"version":1,"data":{"sample":"iris"},"seed":7}')}`;
  const text = `Dear class,\nopen ${link}.\nThanks`;
  assert.ok("project" in unpackLink(findFragment(text.slice(findEmbeddedLink(text))) ?? ""));
  assert.equal(findEmbeddedLink(`name,link\na,${link}\nb,${link}`), undefined);
});

test("findFragment accepts page URLs and rejects other text", () => {
  for (const page of ["", "coppice.html", "file:///课程/coppice.html", "https://example.org/a?b=1"])
    assert.equal(findFragment(` ${page}#${fragment}\n`), fragment);
  for (const text of ["run#1.json", "https://example.org/#top", '{"title":"见notes.html#3.1"}'])
    assert.equal(findFragment(text), undefined);
});
