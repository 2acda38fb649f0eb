"""Prints a scene of seekers for Seek.bp.json. Usage: seek_scene.py [COUNT] > Seek.scene.json"""

import json
import sys


def seek_scene(count: int = 10_000) -> str:
    entities = {
        f"seeker{i}": {
            "components": {
                "Transform": {"position": [i % 100, 0, i // 100]},
                "Seek": {
                    "tx": i * 7 % 100 - 50,
                    "ty": i % 10,
                    "tz": i * 13 % 100 - 50,
                    "speed": 10 + i % 20,
                },
            }
        }
        for i in range(count)
    }
    return json.dumps({"format": "scene/1", "entities": entities})


if __name__ == "__main__":
    print(seek_scene(*map(int, sys.argv[1:2])))
