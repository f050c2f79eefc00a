using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>A platform or a lift. It carries agents, who plan their ways over it.</summary>
    [AddComponentMenu("Surefoot/Surefoot Platform"), DisallowMultipleComponent]
    public sealed class SurefootPlatform : SurefootMachine
    {
        [Tooltip("Timetable: for ever. Called: only to fetch or carry someone. Host: your script moves the transform.")]
        public Operation operation;
        [Tooltip("Where it stops, from where it starts, along the scene's axes.")]
        public Vector3[] stops = { Vector3.zero, new Vector3(0, 4, 0) };
        [Tooltip("Between stops."), Min(0)]
        public float speed = 2;
        [Tooltip("Seconds at each stop."), Min(0)]
        public float wait = 1;
        [Tooltip("It goes from the last stop to the first, rather than back the way that it came.")]
        public bool loop;
        [Tooltip("Seconds by which it is ahead of its timetable.")]
        public float phase;
        [Tooltip("Degrees a second, about Y.")]
        public float spin;

        /// <summary>Calls it to a stop, as a button does. Agents call it by themselves.</summary>
        public void CallTo(int stop) => Registry?.World.Level.CallPlatform(id, stop);

        internal override ulong AddTo(World world)
        {
            Vec3[] places = Array.ConvertAll(stops, stop => (Vec3)(Home.Position + stop));
            Solid solid = SolidAt(operation == Operation.Host ? (transform.position, Axes.YawOf(transform)) : Home);
            return (ulong)world.Level.AddPlatform(solid, places, operation, speed, wait, loop, phase, spin);
        }

        internal override void BeforeStep()
        {
            if (operation == Operation.Host)
            {
                Registry.World.Level.MovePlatform(id, transform.position, Axes.YawOf(transform));
            }
        }

        internal override void AfterStep()
        {
            if (operation != Operation.Host)
            {
                base.AfterStep();
            }
        }

        private void OnDrawGizmosSelected()
        {
            for (int i = 1; i < stops.Length; i++)
            {
                GizmoShapes.Stretch(Home.Position + stops[i - 1], Home.Position + stops[i]);
            }
        }
    }
}
