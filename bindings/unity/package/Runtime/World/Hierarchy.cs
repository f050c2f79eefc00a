using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Names and orders a scene's objects alike in every run, as saved navmeshes and games need.</summary>
    internal static class Hierarchy
    {
        /// <summary>Those on active objects. Unity's own order changes from run to run.</summary>
        public static IEnumerable<T> FindAll<T>() where T : Component =>
#if UNITY_6000_4_OR_NEWER
            UnityEngine.Object.FindObjectsByType<T>()
#else
            UnityEngine.Object.FindObjectsByType<T>(FindObjectsSortMode.None)
#endif
                .OrderBy(found => PathOf(found.transform), StringComparer.Ordinal)
                .ThenBy(found => (found.transform.position.x, found.transform.position.y, found.transform.position.z))
                .ThenBy(found => found.transform.GetSiblingIndex())
                .ThenBy(found => Array.IndexOf(found.GetComponents<T>(), found));

        /// <summary>
        /// The nearest on or above an object. While a scene loads, the plain call may miss one that is not awake yet.
        /// </summary>
        public static T Above<T>(Component start) where T : Component => start.GetComponentInParent<T>(true);

        public static string PathOf(Transform transform) =>
            transform.parent == null ? transform.name : $"{PathOf(transform.parent)}/{transform.name}";
    }
}
