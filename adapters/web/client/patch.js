/**
 * Applies the server's RFC 6902 patches, which only change members of objects. Only the objects on a changed path are
 * copied, so thousands of views of one table share most of their memory.
 * @template T @param {T} view @param {Change[]} patch @returns {T}
 */
export function patched(view, patch) {
  return patch.reduce((value, change) => changed(value, change.path.split("/").slice(1), change), view);
}

/** @param {Json} object @param {string[]} path @param {Change} change @returns {Json} */
function changed(object, [first, ...rest], change) {
  const key = first.replaceAll("~1", "/").replaceAll("~0", "~");
  const copy = { ...object, [key]: rest.length ? changed(object[key], rest, change) : change.value };
  if (!rest.length && change.op === "remove") delete copy[key];
  return copy;
}

/** The RFC 7396 patch from one value to another. @param {Json} before @param {Json} after @returns {Json} */
export function mergePatch(before, after) {
  if (!isObject(before) || !isObject(after)) return after;
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const differing = keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return Object.fromEntries(differing.map((key) => [key, mergePatch(before[key], after[key] ?? null)]));
}

/** @param {Json} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
