import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
function s(n){return n instanceof Error?n.message:String(n)}export{s as a};
