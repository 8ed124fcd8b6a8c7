// The line to the hub: it notices silence, comes back by itself, and sends an act until it is acknowledged.

const SILENCE_MS = 9000;
const DOUBT_MS = 3500;
const RETRY_MS = [250, 500, 1000, 2000];

export class Line {
  /** "joining", "live", "lost", or "ended" when joining again could not work. */
  status = "joining";
  /** The hub's last word, if it had one. */
  reason = "";
  /** The latest {epoch, rev, view}. */
  update = null;
  #token;
  #changed;
  #socket = null;
  #timer = 0;
  #heardAt = 0;
  #failures = 0;
  #pending = null;

  constructor(token, changed) {
    this.#token = token;
    this.#changed = changed;
  }

  get isBusy() {
    return this.#pending !== null;
  }

  connect() {
    this.#hangUp();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#send({ hello: this.#token });
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#expectWord();
  }

  /** Look at the line after a sleep, in which timers stood still and a dead socket still calls itself open. */
  wake() {
    if (this.status === "ended") return;
    if (this.status === "live" && Date.now() - this.#heardAt < DOUBT_MS) return;
    if (this.status === "live") this.status = "lost";
    this.connect();
    this.#changed();
  }

  /** Send an act that was chosen on the present view, and promise its acknowledgement. */
  act(verb, args) {
    const { epoch, rev } = this.update;
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return new Promise((resolve) => {
      this.#pending = { message: { id, epoch, rev, verb, args }, resolve };
      this.#send(this.#pending.message);
    });
  }

  #receive(message) {
    this.#expectWord();
    if ("view" in message) this.#show(message);
    else if ("ack" in message) this.#settle(message);
    else if ("bye" in message) this.#lose(message);
    else this.#send({});
  }

  #show(update) {
    if (this.status !== "live" && this.#pending) this.#send(this.#pending.message);
    this.update = update;
    this.status = "live";
    this.reason = "";
    this.#failures = 0;
    this.#changed();
  }

  #settle(ack) {
    if (ack.ack !== this.#pending?.message.id) return;
    this.#pending.resolve(ack);
    this.#pending = null;
  }

  #lose({ bye = this.reason, retry = true } = {}) {
    this.#hangUp();
    this.status = retry ? "lost" : "ended";
    this.reason = bye;
    if (retry) {
      const pause = RETRY_MS[Math.min(this.#failures, RETRY_MS.length - 1)];
      this.#failures += 1;
      this.#timer = setTimeout(() => this.connect(), pause);
    }
    this.#changed();
  }

  #expectWord() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    // Closing a dead socket can take minutes, so nothing waits for it.
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
