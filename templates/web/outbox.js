// The taps that the laptop has not yet confirmed, kept in the browser's storage.
//
// Each tap has a key of its own and every tab may send any of them, since the server records an id only once.
// So tabs need no lock, which a page served over plain http could not have.
"use strict";

class Outbox {
  constructor(token) {
    this.prefix = `tap ${token} `;
    this.matchKey = `match ${token}`;
    this.spare = new Map(); // for what the browser will not store
    this.phone = this.get("phone") || Outbox.random();
    this.set("phone", this.phone);
    // Old scores would fill the storage in the end. Taps are never cleared.
    const others = this.keys().filter((key) => key.startsWith("match ") && key !== this.matchKey);
    if (others.length > 50) others.forEach((key) => this.forget(key));
  }

  static random() {
    return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  get(key) {
    if (this.spare.has(key)) return this.spare.get(key);
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch (error) {
      return null;
    }
  }

  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.spare.delete(key);
    } catch (error) {
      this.spare.set(key, value);
    }
  }

  keys() {
    try {
      return [...new Set([...this.spare.keys(), ...Object.keys(localStorage)])];
    } catch (error) {
      return [...this.spare.keys()];
    }
  }

  forget(key) {
    this.spare.delete(key);
    try {
      localStorage.removeItem(key);
    } catch (error) {
      // Storage is turned off, so it was only in `spare`.
    }
  }

  // Whether a reload would lose a tap.
  get fragile() {
    return [...this.spare.keys()].some((key) => key.startsWith(this.prefix));
  }

  // How the match stood when the laptop last answered.
  get match() {
    return this.get(this.matchKey);
  }

  set match(match) {
    this.set(this.matchKey, match);
  }

  // In the order made.
  all() {
    const taps = this.keys().filter((key) => key.startsWith(this.prefix)).map((key) => this.get(key));
    return taps.filter(Boolean).sort((one, other) => one.order - other.order || one.id.localeCompare(other.id));
  }

  // Without the taps that were undone here, or the undos that took them back.
  live() {
    const taps = this.all();
    const pairs = (tap, other) => tap.cancels === other.id || other.cancels === tap.id;
    return taps.filter((tap) => !taps.some((other) => pairs(tap, other)));
  }

  // The server skips a tap that comes with its undo, so the two go together even from far apart.
  batch(most) {
    const taps = this.all();
    const first = taps.slice(0, Math.floor(most / 2));
    const undos = taps.slice(first.length).filter((undo) => first.some((tap) => tap.id === undo.cancels));
    return [...first, ...undos].slice(0, most);
  }

  add(details, atFront = false) {
    const orders = this.all().map((tap) => tap.order);
    const order = atFront ? Math.min(0, ...orders) - 1 : Math.max(0, ...orders) + 1;
    this.put({ id: `${this.phone}-${Outbox.random()}`, order, cancels: "", made: Date.now(), ...details });
  }

  put(tap) {
    this.set(this.prefix + tap.id, tap);
  }

  remove(id) {
    this.forget(this.prefix + id);
  }
}
