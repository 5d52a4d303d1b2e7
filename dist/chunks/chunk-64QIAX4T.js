import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function s(e){return e instanceof Error?e.message:String(e)}var n=e=>/ENOSPC|No space left|Disk quota exceeded/i.test(e);export{s as a,n as b};
