module spiderrace

go 1.26.0
