/** Reads from a tree given as paths and contents. An object stands for its JSON. */
export const tree = (files) => async (path) => {
  const content = Object.hasOwn(files, path) ? files[path] : null;
  return content === null || typeof content === 'string' ? content : JSON.stringify(content);
};

export const withScripts = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });
