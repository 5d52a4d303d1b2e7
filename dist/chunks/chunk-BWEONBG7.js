import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function s(n){return n instanceof Error?n.message:String(n)}export{s as a};
