```yaml
frames: 1
```
