# Time each expression on the command line. Write its best time and its value to N.bin.
suppressMessages({library(vegan); library(ca); library(cluster)})
arguments <- commandArgs(trailingOnly = TRUE)
patience <- as.numeric(arguments[1])
x <- read.csv("table.csv", row.names = 1, stringsAsFactors = TRUE)
if (all(sapply(x, is.numeric))) x <- as.matrix(x)

for (number in seq_along(arguments[-1])) {
  call <- parse(text = arguments[number + 1])
  times <- c()
  while (sum(times) < patience || (length(times) < 3 && sum(times) < 4)) {
    start <- Sys.time()
    value <- suppressWarnings(eval(call))
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  writeBin(c(min(times), as.numeric(value)), paste0(number, ".bin"))
}
