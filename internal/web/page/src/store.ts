// What the browser keeps between visits.

import { notify } from "./notices";

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// The database has one store. The work in it has a version of its own, in kept.ts.
const opening = indexedDB.open("quarry", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("work");
const database = settled(opening);

function warn(): undefined {
  notify("store", "This browser will not keep your work. Export what you need before you close the page.", true);
}

/** Reads and writes in one transaction, which no other tab can come between. */
export function transact(work: (store: IDBObjectStore) => void): void {
  database
    .then((db) => {
      const transaction = db.transaction("work", "readwrite");
      transaction.onabort = warn;
      work(transaction.objectStore("work"));
    })
    .catch(warn);
}

/** Returns the values of some keys, as they were at one moment. */
export function loadAll<T extends unknown[]>(...keys: string[]): Promise<Partial<T>> {
  const read = (db: IDBDatabase): Promise<unknown[]> => {
    const store = db.transaction("work").objectStore("work");
    return Promise.all(keys.map((key) => settled(store.get(key))));
  };
  return database.then(read).catch(() => warn() ?? []) as Promise<Partial<T>>;
}

export async function load<T>(key: string): Promise<T | undefined> {
  return (await loadAll<[T]>(key))[0];
}

export function keep(key: string, value: unknown): void {
  transact((store) => {
    store.put(value, key);
    store.transaction.commit();
  });
}
