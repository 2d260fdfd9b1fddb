/** Asks the browser not to evict this site's storage. */
export class StoragePersistence {
  /** False once persistence is granted, or if the browser would only repeat its answer. */
  canRequest = false;
  // Firefox asks the user, so there only a button may make the request. Other browsers decide silently.
  readonly #showsPrompt = navigator.userAgent.includes("Firefox/");
  #hasRequested = false;

  constructor() {
    const updateState = (isPersisted: boolean) => {
      this.canRequest = this.#showsPrompt && !isPersisted;
    };
    navigator.storage?.persisted?.().then(updateState, () => {});
  }

  requestSilently(): void {
    if (!this.#showsPrompt && !this.#hasRequested) this.request();
  }

  request(): void {
    this.#hasRequested = true;
    this.canRequest = false;
    navigator.storage?.persist?.().catch(() => {});
  }
}
