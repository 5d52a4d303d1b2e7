import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as o}from"./chunk-IPQE6E4R.js";import{realpathSync as t}from"node:fs";var n=(c,r)=>o(c,`batch ${t(r)}`);export{n as a};
