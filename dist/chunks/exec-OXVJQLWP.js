import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{a,b}from"./chunk-DJVEZJFV.js";import"./chunk-MBDNABWC.js";export{a as exec,b as getExecOutput};
