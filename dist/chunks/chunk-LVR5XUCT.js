import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{stripVTControlCharacters as t}from"node:util";function i(r){return t(r).replace(/\r\n?|[\u0085\u2028\u2029]/g,`
`).replace(/[^\P{Cc}\n\t]/gu,"").replace(/^(\s*):(?=:)/gm,"$1: ").replaceAll("##[","## [")}function l(r,e=200){let n=i(r.slice(0,e*4)).replace(/\s+/g," ").trim();return n.length>e?`${n.slice(0,e-1)}\u2026`:n}export{i as a,l as b};
