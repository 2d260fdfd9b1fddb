// The link that a page starts from: the one in its address or, in a teacher's HTML file, the lesson inside it.
import { findFragment, packLink } from "../share/link.ts";

const LESSON_ELEMENT = /<script id="lesson" type="text\/plain">[\w.#-]*<\/script>/;

export function getStartLink(): string {
  return findFragment(location.hash) === undefined
    ? (document.getElementById("lesson")?.textContent ?? "")
    : location.hash;
}

/** Returns the single-file page `html` with `lesson` in place of any that it had. */
export function embedLesson(html: string, lesson: string): string {
  // Written in parts, since this script is itself inside that page.
  const element = ['<script id="lesson" type="text/plain">#', packLink(lesson), "</", "script>"].join("");
  return html.replace(LESSON_ELEMENT, "").replace("<main>", `${element}<main>`);
}
