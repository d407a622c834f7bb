// Drafts, in IndexedDB, which unlike localStorage has room for a model. Only the user ever deletes one.
import { isProject, type Project } from "../project.js";

const STORE = "drafts";
const VERSION = 1;

export interface Draft {
  version: typeof VERSION;
  id: string;
  savedAt: number;
  project: Project;
}

const answer = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("passlab");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  return answer(request);
}

async function change(action: (store: IDBObjectStore) => void): Promise<void> {
  const transaction = (await (database ??= openDatabase())).transaction(STORE, "readwrite");
  action(transaction.objectStore(STORE));
  // At once, in case the page is closing.
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export const saveDraft = (id: string, project: Project) =>
  change((store) => store.put({ version: VERSION, id, savedAt: Date.now(), project } satisfies Draft));

export const deleteDraft = (id: string) => change((store) => store.delete(id));

/** Newest first. Those of another version stay stored, but are not listed. With no storage there are none. */
export async function listDrafts(): Promise<Draft[]> {
  try {
    const store = (await (database ??= openDatabase())).transaction(STORE).objectStore(STORE);
    const drafts = (await answer(store.getAll())) as Draft[];
    return drafts
      .filter(({ version, project }) => version === VERSION && isProject(project))
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}
