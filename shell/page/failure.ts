// Failures that the page must explain without the module's help.

type MessageKey = `startup.${string}`;

/** The catalogs' "startup.*" messages by language code. shell/build/site.ts defines this at bundle time. */
declare const STARTUP_MESSAGES: Record<MessageKey, Record<string, string>>;

/** An error whose cause is known. `detail` replaces {0} in the message of `key`. */
export class Failure extends Error {
  readonly translations: Map<string, string>;

  constructor(key: MessageKey, detail: unknown = "") {
    super(`${key} ${detail}`);
    this.translations = new Map(
      Object.entries(STARTUP_MESSAGES[key] ?? {}).map(([code, text]) => [
        code,
        text.replace("{0}", () => String(detail).replace(/\. Build with .*/s, "")),
      ]),
    );
  }
}

/** Matches the module's abort after a failed allocation, and each browser's own wording. */
export const isOutOfMemory = (error: unknown) =>
  /\(OOM\)|out of memory|allocation failed|(cannot|could not|failed to) allocate/i.test(String(error));

/** Replaces the page with `failure` in every language and a button that calls `retry`. */
export function showFailure(failure: Failure, retry: () => void): void {
  const paragraphs = [...failure.translations].map(([lang, textContent]) =>
    Object.assign(document.createElement("p"), { lang, textContent }),
  );
  const button = Object.assign(document.createElement("button"), {
    textContent: [...new Failure("startup.retry").translations.values()].join(" / "),
    onclick: retry,
  });
  const notice = Object.assign(document.createElement("div"), { id: "notice", role: "alert" });
  notice.append(...paragraphs, button);
  document.body.replaceChildren(notice);
  document.body.ariaBusy = "false";
}
