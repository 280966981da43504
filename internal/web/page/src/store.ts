// What the browser keeps between visits.

import { say } from "./status";

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// The database's version is that of the stored work: a new one needs an upgrade here.
const opening = indexedDB.open("quarry", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("work");
const database = settled(opening);

function warn(): undefined {
  say("This browser will not keep your work. Export what you need before you close the page.", true);
}

export function load<T>(key: string): Promise<T | undefined> {
  return database.then((db) => settled<T>(db.transaction("work").objectStore("work").get(key))).catch(warn);
}

export function keep(key: string, value: unknown): void {
  database
    .then((db) => {
      const transaction = db.transaction("work", "readwrite");
      transaction.objectStore("work").put(value, key);
      transaction.onabort = warn;
      transaction.commit();
    })
    .catch(warn);
}
