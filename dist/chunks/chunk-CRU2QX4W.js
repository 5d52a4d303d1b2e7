import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as o}from"./chunk-5L27DL33.js";import{realpathSync as t}from"node:fs";var n=(c,r)=>o(c,`batch ${t(r)}`);export{n as a};
