import { reportReading } from "../report.js";

reportReading(document.querySelector(".reader"), "/api/zh/document");
